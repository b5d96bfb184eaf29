finished_demo
specjudge report ana.eval.json -o model.md
