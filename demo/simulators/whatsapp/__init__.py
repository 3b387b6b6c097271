"""Meta's WhatsApp Cloud API, and the phones of the people who write to one number."""
