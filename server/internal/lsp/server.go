// Package lsp offers core/assist to editors, by the Language Server Protocol 3.17.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"libretto/core/eval"
	"libretto/server/internal/sources"
)

// Options say what the server needs of the machine.
type Options struct {
	Sources sources.Options
	// Copies is a directory for the built-in and downloaded files that a definition lies in.
	Copies string
	// Deployed tells which node templates have running nodes.
	Deployed func(context.Context) (func(node string) bool, error)
	// Functions gives what computes the custom functions of one check.
	Functions func() eval.Runner
	Version   string
}

type server struct {
	Options
	ctx     context.Context
	out     io.Writer
	failure error

	initialized, shutDown bool
	versionedEdits        bool // the client checks the version of a document before it edits it
	folders               []string
	projects              map[string]*project  // by root
	documents             map[string]*document // by URI
	copies                map[string]*document // by path
	published             map[string]bool      // the URIs that have diagnostics
	unchecked             bool
}

// Serve answers one client, until it says exit or its input ends. Without a shutdown before, exit is an error.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	s := &server{Options: options, ctx: ctx, out: out, projects: map[string]*project{}, documents: map[string]*document{}, copies: map[string]*document{}}
	frames, ended := make(chan []byte, 256), error(nil)
	go func() {
		defer close(frames)
		for reader := bufio.NewReader(in); ended == nil; {
			var frame []byte
			if frame, ended = readFrame(reader); ended == nil {
				frames <- frame
			}
		}
	}()
	handlers := s.handlers()
	for frame := range frames {
		var m message
		if err := json.Unmarshal(frame, &m); err != nil {
			s.reply(nil, nil, &rpcError{parseError, err.Error()})
			continue
		}
		if m.Method == "exit" && !s.shutDown {
			return errors.New("the editor said exit without shutdown")
		} else if m.Method == "exit" {
			return nil
		}
		// Keystrokes that wait are applied before any is checked, but an answer never overtakes a check.
		if m.ID != nil {
			s.publish()
		}
		if s.dispatch(m, handlers[m.Method]); len(frames) == 0 {
			s.publish()
		}
		if s.failure != nil {
			return s.failure
		}
	}
	if errors.Is(ended, io.EOF) {
		return nil
	}
	return ended
}

func (s *server) handlers() map[string]handler {
	return map[string]handler{
		"initialize": handle(s.initialize),
		"shutdown":   func(json.RawMessage) (any, error) { s.shutDown = true; return nil, nil },

		"textDocument/didOpen":                handle(s.didOpen),
		"textDocument/didChange":              handle(s.didChange),
		"textDocument/didClose":               handle(s.didClose),
		"textDocument/didSave":                handle(s.diskChanged),
		"workspace/didChangeWatchedFiles":     handle(s.diskChanged),
		"workspace/didChangeWorkspaceFolders": handle(s.foldersChanged),

		"textDocument/completion":     s.about(s.completion),
		"textDocument/hover":          s.about(s.hover),
		"textDocument/definition":     s.about(s.definition),
		"textDocument/references":     s.afresh(s.references),
		"textDocument/prepareRename":  s.about(s.prepareRename),
		"textDocument/rename":         s.afresh(s.rename),
		"textDocument/codeAction":     s.about(s.codeActions),
		"textDocument/documentSymbol": s.about(s.outline),
	}
}

func (s *server) dispatch(m message, answer handler) {
	var result any
	var err error
	switch {
	case m.Method == "":
		return
	case !s.initialized && m.Method != "initialize":
		err = &rpcError{notInitialized, "the first request must be initialize"}
	case s.shutDown:
		err = &rpcError{invalidRequest, "the server is shut down"}
	case answer == nil && m.ID == nil: // a notification may be ignored
	case answer == nil:
		err = &rpcError{methodNotFound, "there is no method " + m.Method}
	default:
		err = guarded(func() (err error) {
			result, err = answer(m.Params)
			return err
		})
	}
	if m.ID != nil {
		s.reply(m.ID, result, err)
	} else if s.initialized {
		s.log(err)
	}
}

// guarded keeps a fault in one answer from ending the server, which holds the only copy of what is being typed.
func guarded(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = &rpcError{internalError, fmt.Sprint("a fault in Libretto: ", fault)}
		}
	}()
	return work()
}

func (s *server) log(err error) {
	if err != nil {
		s.notify("window/logMessage", object{"type": 1, "message": err.Error()})
	}
}

type folder struct{ URI string }

type initializeParams struct {
	RootURI          string
	WorkspaceFolders []folder
	Capabilities     struct {
		Workspace struct {
			WorkspaceEdit struct{ DocumentChanges bool }
		}
	}
}

func (s *server) initialize(p initializeParams) (any, error) {
	if s.initialized {
		return nil, &rpcError{invalidRequest, "the server is initialized already"}
	}
	s.initialized, s.versionedEdits = true, p.Capabilities.Workspace.WorkspaceEdit.DocumentChanges
	s.addFolders(append(p.WorkspaceFolders, folder{p.RootURI}))
	const incremental = 2
	return object{
		"serverInfo": object{"name": "libretto", "version": s.Version},
		"capabilities": object{
			"positionEncoding":       "utf-16",
			"textDocumentSync":       object{"openClose": true, "change": incremental, "save": true},
			"completionProvider":     object{"triggerCharacters": []string{" ", "$", "[", "{"}},
			"hoverProvider":          true,
			"definitionProvider":     true,
			"referencesProvider":     true,
			"renameProvider":         object{"prepareProvider": true},
			"codeActionProvider":     object{"codeActionKinds": []string{"quickfix"}},
			"documentSymbolProvider": true,
			"workspace":              object{"workspaceFolders": object{"supported": true, "changeNotifications": true}},
		},
	}, nil
}
