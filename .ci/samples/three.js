// sample: docs/engines/web.md js 1
