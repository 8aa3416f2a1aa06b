"""The front door. It stores nothing: every line is a query over what the games have stored."""
