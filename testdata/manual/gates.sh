finished_demo
mv ana.eval.json EVAL
