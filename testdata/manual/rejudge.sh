finished_demo
mkdir evaluations
mv ana.eval.json evaluations/ana-8be04d7.eval.json
