// Package scoring is the spec-driven-eval method: a frozen [Baseline], one
// judge's [Evaluation] of it, the actions that change an evaluation, and the
// [Result] derived from it in exact fractions.
//
// It does no I/O and reads no clock. An evaluation stores verdicts and never a
// score; [Evaluation.Result] is the only place where one is computed.
package scoring
