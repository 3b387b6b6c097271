"""The settings of `balcao demo`: the product, its simulated providers and the demo's pages."""

from config import demo_environment

with demo_environment.isolated():
    from config import settings as product
    from config.settings import *  # noqa: F403

DEMO = True
PUBLIC_URL = product.env.str("BALCAO_DEMO_URL", product.PUBLIC_URL)  # the command sets it
INSTALLED_APPS = ["demo", "demo.simulators", *product.INSTALLED_APPS]
ROOT_URLCONF = "config.demo_urls"
# Cookies ignore ports: the usual name would log people out of an installation on this machine.
SESSION_COOKIE_NAME = "balcao_demo_session"
