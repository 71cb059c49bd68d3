package sandbox

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"

	"libretto/plugins/abi"
)

// prepare gives a plugin that starts processes the places that those work in.
func (s *session) prepare() (err error) {
	request, machine := &s.job.Request, s.job.Machine
	if !s.plugin.ExecsHere(machine != nil) {
		s.remote = newRemote(machine, s.job.Tree)
		request.ArtifactFile, s.job.ArtifactRoot = s.remote.place(request.ArtifactFile), s.remote.place(s.job.ArtifactRoot)
		request.Artifacts, request.Folder = slices.Clone(request.Artifacts), ""
		for i, artifact := range request.Artifacts {
			request.Artifacts[i].File = s.remote.place(artifact.File)
		}
		return nil
	}
	if !s.plugin.Asks(abi.GrantExec) {
		return nil
	}
	if s.scratch, err = newScratch(); err != nil {
		return err
	}
	if request.Scratch = s.scratch.Name(); machine == nil {
		return nil
	}
	request.Host = &abi.Host{
		Address: machine.Address, Port: machine.Port, User: machine.User,
		KeyFile: filepath.Join(request.Scratch, "ssh/key"), KnownHostsFile: filepath.Join(request.Scratch, "ssh/known_hosts"),
	}
	return errors.Join(s.writeScratch("ssh/key", []byte(machine.privateKey)), s.writeScratch("ssh/known_hosts", []byte(machine.knownHosts())))
}

var errNoScratch = errors.New("only a plugin that asks for \"exec\" has a scratch folder")

func (s *session) writeScratch(name string, data []byte) error {
	if s.scratch == nil {
		return errNoScratch
	}
	return errors.Join(s.scratch.MkdirAll(path.Dir(name), 0o700), s.scratch.WriteFile(name, data, 0o600))
}

func (s *session) openScratch(name string) (*os.File, error) {
	if s.scratch == nil {
		return nil, errNoScratch
	}
	return s.scratch.Open(name)
}

// close frees all that the session has taken.
func (s *session) close() {
	for _, client := range s.clients {
		client.CloseIdleConnections()
	}
	if s.scratch != nil {
		s.scratch.remove()
	}
	if s.remote != nil && s.remote.close() {
		// If the journal fails, so does the run.
		_ = s.keepService("on "+s.remote.machine.Address+" in "+s.remote.dir, service{Remote: s.remote.dir, Address: s.remote.machine.Address})
	}
}
