package operations_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"libretto/e2e/harness"
)

// A load keeps a server saving, deleting large files and deploying, and counts what has been acknowledged.
type load struct {
	edited, deployed string
	revision         atomic.Int64
	versions         [3]atomic.Int64
	stop             func()
}

func startLoad(t *testing.T, u *harness.User) *load {
	l := &load{edited: newProject(u), deployed: newProject(u)}
	var stopped atomic.Bool
	var workers sync.WaitGroup
	l.stop = func() { stopped.Store(true); workers.Wait() }
	t.Cleanup(l.stop)
	repeat := func(work func(n int)) {
		workers.Go(func() {
			for n := 1; !stopped.Load(); n++ {
				work(n)
			}
		})
	}
	addLarge := func(project string, base int, seed byte) {
		upload := harness.Ask[created](u, "POST", "projects/"+project+"/uploads", noise(seed, 1<<20+base))
		save(u, project, base, object{"path": "large", "digest": upload.Digest})
	}
	addLarge(l.edited, 2, 0)
	repeat(func(n int) {
		save(u, l.edited, n+2, object{"path": "n", "text": fmt.Sprint(n)})
		l.revision.Store(int64(n + 3))
	})
	repeat(func(n int) {
		project := newProject(u)
		addLarge(project, 2, byte(n%200+1))
		harness.Ask[any](u, "DELETE", "projects/"+project, nil)
	})
	for i := range l.versions {
		repeat(func(n int) {
			awaitReady(t, u, launch(u, fmt.Sprint("d", i), l.deployed, fmt.Sprint(n)))
			l.versions[i].Store(int64(n))
		})
	}
	return l
}

func TestABackupUnderLoadIsRestoredInTheOtherDatabase(t *testing.T) {
	t.Parallel()
	sqlite := func(t testing.TB) place { return newPlace(t) }
	for name, places := range map[string][2]func(testing.TB) place{"to PostgreSQL": {sqlite, onPostgres}, "to SQLite": {onPostgres, sqlite}} {
		t.Run(name, func(t *testing.T) {
			from, to, file := places[0](t), places[1](t), filepath.Join(t.TempDir(), "backup")
			_, original := from.serve("--rate-limit", "0")
			l := startLoad(t, original)
			var acknowledged [len(l.versions)]int64
			for i := range acknowledged {
				harness.Await(t, "the load", func() bool { acknowledged[i] = l.versions[i].Load(); return acknowledged[i] >= 2 })
			}
			saved := l.revision.Load()
			from.run(0, "backup -o "+file, "holds the key")
			l.stop()
			if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
				t.Errorf("the backup is %v, %v", info, err)
			}

			to.run(0, "restore --take-over "+file)
			_, copied := to.serve()
			newest := harness.Ask[struct{ Revision int64 }](copied, "GET", "projects/"+l.edited, nil).Revision
			if newest < saved {
				t.Errorf("revision %d had been acknowledged, but the copy ends at %d", saved, newest)
			}
			for _, revision := range []int64{2, 3, saved, newest} {
				path := fmt.Sprintf("projects/%s/csar?revision=%d", l.edited, revision)
				if !bytes.Equal(download(t, copied, path), download(t, original, path)) {
					t.Errorf("revision %d differs", revision)
				}
			}
			for _, project := range harness.Ask[struct{ Items []created }](copied, "GET", "projects", nil).Items {
				download(t, copied, "projects/"+project.ID+"/csar") // none lacks a file
			}
			for i, least := range acknowledged {
				id := harness.Ask[created](original, "GET", fmt.Sprint("deployment-names/d", i), nil).ID
				awaitReady(t, copied, id) // a run in flight is resumed
				var v int64
				written := string(download(t, copied, "deployments/"+id+"/file?path=v"))
				if _, _ = fmt.Sscan(written, &v); v < least || status(copied, id).Outputs["v"] != written {
					t.Errorf("%d had been deployed, but the copy's workspace has %q and its state %v", least, written, status(copied, id))
				}
				for _, path := range []string{"/output?name=password", "/runs/2", "/runs/2/events"} {
					if got, want := download(t, copied, "deployments/"+id+path), download(t, original, "deployments/"+id+path); !bytes.Equal(got, want) {
						t.Errorf("%s is %s, want %s", path, got, want)
					}
				}
			}
		})
	}
}

func TestACopyLeavesTheOriginalsRunsAndProcessesAlone(t *testing.T) {
	t.Parallel()
	from, file, hold := newPlace(t), filepath.Join(t.TempDir(), "backup"), write(t, t.TempDir(), "hold", "")
	from.apply("service", "serve")
	pid := from.workspaceFile("pid")
	isRunning := func() bool {
		stat, err := os.ReadFile("/proc/" + pid + "/stat")
		return err == nil && !strings.Contains(string(stat), ") Z")
	}
	server, u := from.serve()
	id := launch(u, "busy", newProject(u), hold)
	harness.Await(t, "the step", func() bool { return harness.Exists(hold + ".reached") })
	from.run(0, "backup -o "+file)
	server.Stop()
	must(t, os.Remove(hold))

	for _, rehearsal := range []place{newPlace(t), onPostgres(t)} {
		rehearsal.run(0, "restore "+file, "continues it: busy", "note of service had processes", "still run here")
		_, u = rehearsal.serve()
		if d := status(u, id); d.Status != "failed" {
			t.Errorf("in the copy, the run is %+v", d)
		}
		rehearsal.run(0, "apply busy --yes --allow exec")
		if rehearsal.run(0, "destroy service --yes --allow exec"); !isRunning() {
			t.Error("the copy has ended the original's process")
		}
	}

	heir := newPlace(t)
	heir.run(0, "restore --take-over "+file)
	_, u = heir.serve()
	awaitReady(t, u, id)
	if heir.run(0, "destroy service --yes --allow exec"); isRunning() {
		t.Error("the process has outlived its deployment")
	}
}

func TestARestoreThatIsKilledCanOnlyBeRepeated(t *testing.T) {
	t.Parallel()
	from, to := newPlace(t), newPlace(t)
	from.run(1, "backup -o -", "nothing has been stored")
	from.apply("d", "1")
	folders, _ := filepath.Glob(from.data + "/deployments/*")
	write(t, folders[0], "large", string(noise(1, 4<<20)))
	data, err := from.command("backup -o -").Output()
	restore := to.command("restore -")
	in, pipeErr := restore.StdinPipe()
	must(t, err, pipeErr, restore.Start())
	_, err = in.Write(data[:len(data)/2])
	harness.Await(t, "the restore", func() bool { return harness.Exists(to.data + "/deployments") })
	must(t, err, restore.Process.Kill())
	_ = restore.Wait() // reports the kill

	to.run(1, "status d", "was cut off")
	file := write(t, t.TempDir(), "backup", string(data))
	to.run(0, "restore "+file)
	to.run(0, "status d", "ready")
	to.run(1, "restore "+file, "not empty")
	to.run(0, "plan d --allow exec --json", `"changes": []`)
}

func TestAKeyIsSuppliedAndRotated(t *testing.T) {
	t.Parallel()
	p, dir := newPlace(t), t.TempDir()
	first, second := p.run(0, "key new"), write(t, dir, "second", p.run(0, "key new"))
	old, next := p.with("LIBRETTO_SECRET_KEY="+first), p.with("LIBRETTO_SECRET_KEY_FILE="+second)
	p.with("LIBRETTO_SECRET_KEY=").run(1, "status d", "LIBRETTO_SECRET_KEY: it holds no key")
	old.apply("d", "1")
	p.run(1, "status d", "its key is needed")
	next.run(1, "status d", "another key")
	for range 2 {
		old.run(0, "backup -o "+dir+"/backup", "does not hold the key")
	}
	old.run(1, "backup -o "+second, "is not a backup")
	newPlace(t).run(1, "restore "+dir+"/backup", "does not hold its key")

	old.run(2, "key rotat")
	old.run(2, "key rotate", "--to")
	old.run(0, "key rotate --to "+second)
	old.run(1, "status d", "another key")
	next.apply("d", "2")
	if harness.Exists(p.data + "/secret.key") {
		t.Error("a key was written to the data directory")
	}
	newPlace(t).with(old.env...).run(0, "restore "+dir+"/backup")

	own := newPlace(t)
	own.apply("d", "1")
	server, u := own.serve()
	own.run(1, "key rotate", "stop them all first, or add --live")
	own.run(0, "key rotate --live")
	id := launch(u, "d", newProject(u), "2")
	awaitReady(t, u, id)
	server.Stop()
	own.run(0, "key rotate")
	server.Start()
	wantTexts(t, string(download(t, u, "deployments/"+id+"/output?name=password")), password)
}
