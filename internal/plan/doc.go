// Package plan turns a scene into the tables that kernels read, and is the
// contract between the package check and its backends.
//
// A backend runs a [Job] as stages, each of which is a method of the package
// cpu's worker, and each of which ends before the next starts:
//
//  1. Zero [Plan.ScreenWords] of scratch memory. Prepare every geometry and row.
//  2. Screening: describe each geometry, walk from each row's header, list each
//     row's entries, then sweep each word of ids and audit each row.
//     Call [Result.TakeDeferred].
//  3. If no structure is doubtful, stop. Otherwise restart each structure's
//     summary, and zero scratch memory from Params.Held to Params.Tallies.
//  4. Linking: walk. Then rank each of [Plan.NodeWords].
//  5. Zero scratch memory from Params.Tallies to [Plan.CarefulWords]. Tallying: walk.
//  6. Reporting: zero from Params.Visited to Params.Ranks, and RepeatedWord, then
//     do as in step 2. This step may be run again, to keep other records.
package plan
