"""Pages, API and event stream. Translates, never decides."""
