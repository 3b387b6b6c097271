"""The words that people disguise, without accents."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Words with an everyday meaning in a shop (pau, pinto, rola, pica, saco, piranha, burro) are not
# here: `phrases` catches them only inside an insult.
RUDE = _words("""
    porra porras poha caralho caralhos karalho carai caraio krl merda merdas merdinha bosta
    bostas bostinha puta putas puto putos putaria foda fodas fodase fodasse foder fuder fode fodeu
    fudeu fodido fodida fudido fudida buceta boceta xoxota piroca punheta cuzao cuzona cusao cacete
    arrombado arrombada babaca otario otaria otarios idiota idiotas imbecil imbecis cretino
    cretina desgracado desgracada vagabundo vagabunda vadia viado corno escroto escrota
    fdp pqp vsf vtnc fuck shit
""")
MESSENGERS = _words("""
    whatsapp whatsap whatssap whatapp whatzap watsapp watsap watzap whats whatz wats uats uatis
    uatsap uatizap zapzap zap zapi wpp wapp wts telegram messenger skype discord
""")
NETWORKS = _words("instagram insta facebook tiktok kwai twitter youtube")
RIVALS = _words("shopee shoppe olx aliexpress shein magalu")
MAIL_HOSTS = _words("gmail hotmail outlook yahoo")
OTHERS = _words("pix picpay paypal arroba email telefone site face por fora")
# Words that would pass for a disguise: "watts" is not "wats" with a letter repeated.
INNOCENT = _words("watts")

DISGUISED = RUDE + MESSENGERS + NETWORKS + RIVALS + MAIL_HOSTS + OTHERS
