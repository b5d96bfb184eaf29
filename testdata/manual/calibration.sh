specjudge demo toolshed --calibration --no-tui
cd toolshed/specs/reservations/evaluations
echo '{"details": {"judge": "ana"}}' | specjudge mark sample-careful-*.eval.json --from -
