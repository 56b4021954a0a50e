"""Speaking to a MediaWiki, and reading its exports."""
