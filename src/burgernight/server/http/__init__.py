"""The routes and the WebSocket, and running them."""
