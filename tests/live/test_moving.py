from tests.live.desk import Desk


def test_it_moves_from_sqlite_to_postgresql(
    embedded, model, visit, postgres_server, redis_server, tmp_path
):
    customer = visit(embedded)
    model.says("triagem", {"s": 1}, "Como posso ajudar?")
    customer.asks("Olá, preciso de cartões")
    before = customer.session()
    embedded.stop()
    embedded.run("backup", tmp_path / "move.zip")

    settings = {name: embedded.env[name] for name in ("BALCAO_MODEL", "OPENAI_BASE_URL")}
    settings |= {"DATABASE_URL": postgres_server.new_database(), "REDIS_URL": redis_server.url}
    settings["BALCAO_SECRET_KEY"] = (embedded.folder / "data" / "secret-key").read_text()
    with Desk(tmp_path, **settings) as moved:
        moved.run("restore", "move.zip", "--resume")
        found = (
            "from core.models import User; from handoff.search.results import search; "
            "print(len(search('cartoes', User(role='admin')).messages))"
        )
        assert moved.run("shell", "--no-imports", "-c", found).strip() == "1"
        moved.start()
        moved.token, customer.desk = embedded.token, moved

        assert customer.session() == before
        model.says("triagem", {"s": 1}, "Para você ou para uma empresa?")
        assert customer.asks("São de visita") == "Para você ou para uma empresa?"
        assert len(customer.received()) == 2
