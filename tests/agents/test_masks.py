import pytest

from agents.validation import masked, normalise


@pytest.mark.parametrize(
    ("kind", "bare", "shown"),
    [
        ("cep", "01001000", "01001-000"),
        ("cpf_cnpj", "52998224725", "529.982.247-25"),
        ("cpf_cnpj", "11222333000181", "11.222.333/0001-81"),
        ("cpf_cnpj", "12abc34501de35", "12.ABC.345/01DE-35"),
        ("phone", "+5511988887777", "(11) 98888-7777"),
        ("phone", "1133334444", "(11) 3333-4444"),
        ("phone", "+351912345678", "+351 912 345 678"),
    ],
)
def test_it_masks_a_bare_value_without_changing_what_it_means(kind, bare, shown):
    assert masked(kind, bare) == shown
    assert normalise(kind, shown) == normalise(kind, bare)


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        ("cep", "01.001-000"),
        ("cpf_cnpj", "529982247-25"),
        ("phone", "11 98888 7777"),
        ("cpf_cnpj", "52998224700"),
        ("phone", "123"),
        ("text", "01001000"),
        ("cep", ""),
    ],
)
def test_it_leaves_masked_invalid_and_other_values_as_typed(kind, typed):
    assert masked(kind, typed) == typed
