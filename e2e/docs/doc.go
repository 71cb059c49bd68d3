// Package docs holds the tests of README.md and the pages of docs/: their links, their examples and
// the commands that they show. To test one page:
//
//	go test ./e2e/docs -run /tutorial-operator
//
// The blocks of a page are taken in order, with one bash, in a scratch folder that holds only examples/
// and bin/libretto. That is on the PATH, and has an empty data directory. What is done with a block
// depends on its language:
//
//	console  Each "$ " command is run, and must print the lines below it, on either stream.
//	         "…" stands for any text within a line, and on a line of its own for any lines.
//	sh       It is run in the README and the tutorials, and must succeed. Elsewhere it must parse.
//	yaml     It is TOSCA, and must have no error. Without tosca_definitions_version it is a fragment,
//	         which is put into a TOSCA 2.0 file that imports libretto:1.0.
//	json, go It must parse.
//
// Any other block must be a file, or be skipped. Every libretto command, in a block or within a
// sentence, must name real commands and flags.
//
// Marks follow the language, where readers do not see them, as in ```yaml in=service_template.inputs
//
//	file=NAME      Write the block to that file. A YAML file is checked as TOSCA only if it says its version.
//	in=KEY.KEY     The fragment lies under those keys. With file=, merge it into that file; in=. is the top.
//	context        Merge the next fragment into this YAML, which declares what that refers to.
//	data           The YAML is not TOSCA, or is wrong on purpose, and need only parse.
//	run            Run this sh block, although the page is no tutorial.
//	fails          The block's last command must exit with status 1.
//	background     The block's one command is a server. It runs until the page ends.
//	skip="REASON"  Do not run or check the block. Its libretto commands must still be real.
//
// A block inside an HTML comment counts like any other. That is the place for a context, and for
// files and commands that only the test needs. "<!--" and "-->" stand on lines of their own.
//
// A port that the page names after "127.0.0.1:" is replaced throughout by a free one.
package docs
