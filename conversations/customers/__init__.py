"""Contacts: finding and locking them, what is known of them, and what they allow."""
