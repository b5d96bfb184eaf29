mkdir -p .vcsdd/features
cp -R "$MODULE/testdata/contracts/kiln" .vcsdd/features
