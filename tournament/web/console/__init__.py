"""The console: pages whose forms post to the API, so that it has no rule of its own."""
