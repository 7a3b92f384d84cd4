"""HTTP, the WebSocket and the shared pages."""
