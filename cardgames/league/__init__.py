"""A league of pupils' bots, each confined to a process of its own."""
