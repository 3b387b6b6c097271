import json


def proposes(answer="Sim, funciona em 220 V.", confident=True, pattern="voltagem"):
    """A model's output for a question."""
    fields = {"answer": answer, "confident": confident, "detectedPattern": pattern}
    return json.dumps(fields, ensure_ascii=False)


def model_calls(store):
    return store.providers.model_calls("sac_question")


def prompt(store):
    return "\n".join(message["content"] for message in model_calls(store)[-1].json["messages"])
