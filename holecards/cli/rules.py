"""`holecards rules`."""

import textwrap

import click

from holecards.words.i18n import N_
from holecards.words.rule_book import house_rules, rule_book

_WIDTH = 78


@click.command("rules", help=N_("Print the rules."))
def rules_command() -> int:
    sections = []
    for title, paragraphs in (*rule_book(), house_rules()):
        lines = [textwrap.indent(textwrap.fill(text, _WIDTH - 2), "  ") for text in paragraphs]
        sections.append("\n".join([title, *lines]))
    click.echo("\n\n".join(sections))
    return 0
