"""The trusted core: terms, rules and theorems. It imports nothing else of ours."""
