package subject

// Git lets the tests show that no subcommand runs what a repository configures.
var Git = runGit
