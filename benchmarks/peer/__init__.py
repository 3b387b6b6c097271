"""A WhatsApp bot on LangGraph, as a careful team would run it: the speed benchmark's baseline."""
