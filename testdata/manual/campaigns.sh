specjudge demo toolshed --campaign --no-tui
cd toolshed/specs/reservations/evaluations
