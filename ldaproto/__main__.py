"""``python -m ldaproto`` is the command ``ldaproto``."""

from ldaproto.cli import main

main(prog_name="ldaproto")
