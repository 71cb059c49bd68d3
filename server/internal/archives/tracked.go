package archives

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"libretto/core/csar"
)

// trackedFile is what git's index says of a file.
type trackedFile struct {
	mode, object string
	// isClean says that git has what the file now holds.
	isClean bool
}

// trackedFiles asks git about a directory. Outside a work tree, nothing is tracked.
func trackedFiles(ctx context.Context, dir string) map[string]trackedFile {
	command := exec.CommandContext(ctx, "git", "ls-files", "-z", "-v", "--stage", "--modified")
	command.Dir = dir
	out, err := command.Output()
	if err != nil {
		return nil
	}
	tracked := map[string]trackedFile{}
	for line := range strings.SplitSeq(string(out), "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 4 {
			// A modified file comes twice. Another tag than H marks a conflict, or a file whose edits git was told to overlook.
			_, isModified := tracked[name]
			tracked[name] = trackedFile{mode: fields[1], object: fields[2], isClean: fields[0] == "H" && !isModified}
		}
	}
	return tracked
}

// isCheckoutOf reports whether the tracked file is what git makes of f, whose content lies at
// a path. The two differ where git converts line ends, or replaces a pointer of Git LFS.
func (t trackedFile) isCheckoutOf(f csar.File, content string) (bool, error) {
	if !t.isClean || t.mode != fmt.Sprintf("100%o", f.Mode()) {
		return false, nil
	}
	file, err := os.Open(content)
	if err != nil {
		return false, err
	}
	defer file.Close()
	hash := sha1.New()
	if len(t.object) == hex.EncodedLen(sha256.Size) {
		hash = sha256.New()
	}
	_, err = io.Copy(hash, io.MultiReader(strings.NewReader(fmt.Sprintf("blob %d\x00", f.Size)), file))
	return hex.EncodeToString(hash.Sum(nil)) == t.object, err
}
