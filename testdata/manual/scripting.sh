finished_demo
echo '{"check": "AC1.I4", "verdict": "met", "cite": ["api/reserve.go:35"]}' >marks.jsonl
