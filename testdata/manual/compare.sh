finished_demo
mv ana.eval.json first.eval.json
specjudge rejudge first.eval.json --head feature -o second.eval.json
specjudge mark second.eval.json AC2.I1 unmet --search defaultDays
specjudge report second.eval.json -o third-report.md
