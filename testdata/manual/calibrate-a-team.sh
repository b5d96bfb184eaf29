. "$MODULE/testdata/manual/calibration.sh"
specjudge report sample-careful-*.eval.json -o model.md
