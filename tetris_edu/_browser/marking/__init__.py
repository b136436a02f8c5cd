"""The Python of the marking page. It runs in the browser, in the workers of web/marking/worker.js."""
