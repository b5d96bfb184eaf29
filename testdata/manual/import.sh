. "$MODULE/testdata/manual/audit.sh"
