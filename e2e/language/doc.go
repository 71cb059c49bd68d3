// Package language tests the core from loading to the resolved graph, on small TOSCA files that
// state what they must give.
//
// Each txtar archive under testdata/cases is a project. Every YAML file in it whose name does not
// start with "_" is checked as the main file, and if it substitutes a node,
// the files under "sub/" are its Other-Definitions.
// A line that ends in
//
//	# E code [words]    or    # W code [words]
//
// must get an error or a warning with that code and those words, and no other line may get any.
// Several marks on a line are separated by ";;". Comments at the top of a file resolve it:
//
//	# run: KEY=VALUE ...
//	# nodes: ID ...
//	# edges: SOURCE.REQUIREMENT>TARGET ...
//	# outputs: JSON
//	# deferred: NODE[.REQUIREMENT] ...
//	# warns: words
//	# refused: code words
package language
