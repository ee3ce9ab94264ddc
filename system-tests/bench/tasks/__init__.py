"""Python tasks: how soon one answers, how many do a second, and what more runners bring."""
