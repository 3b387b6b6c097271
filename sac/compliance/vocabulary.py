"""The words that people disguise, without accents."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Words with an everyday meaning in a shop (pau, pinto, rola, pica, saco, piranha, burro) are not
# here: `phrases` catches them only inside an insult.
RUDE = _words("""
    porra porras poha caralho caralhos karalho carai caraio krl crl merda merdas merdinha bosta
    bostas bostinha puta putas puto putos putaria foda fodas fodase fodasse foder fuder fode fodeu
    fudeu fodido fodida fudido fudida buceta boceta xoxota piroca punheta cuzao cusao cacete
    arrombado arrombada babaca otario otaria otarios idiota idiotas imbecil imbecis cretino
    cretina desgracado desgracada vagabundo vagabunda vadia viado corno escroto escrota
    fdp pqp vsf vtnc vtc tnc fuck shit
""")
MESSENGERS = _words("""
    whatsapp whatsap whatssap whatapp whatzap watsapp watsap watzap whats whatz wats uats uatis
    uatsap uatizap zapzap zap zapi wpp wapp wts telegram messenger skype discord
""")
NETWORKS = _words("instagram insta facebook tiktok kwai twitter youtube")
RIVALS = _words("shopee olx aliexpress shein magalu enjoei")
MAIL_HOSTS = _words("gmail hotmail outlook yahoo icloud")
OTHERS = _words("pix picpay paypal arroba email telefone site face fora")

DISGUISED = RUDE + MESSENGERS + NETWORKS + RIVALS + MAIL_HOSTS + OTHERS
