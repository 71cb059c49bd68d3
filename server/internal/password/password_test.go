package password

import (
	"strings"
	"testing"
)

func TestHash(t *testing.T) {
	long := strings.Repeat("x", 100)
	first, err := Hash(long)
	second, _ := Hash(long)
	if err != nil || first == second || !strings.HasPrefix(first, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatalf("the hashes are %s and %s: %v", first, second, err)
	}
	if !Matches(first, long) || Matches(first, long[1:]) {
		t.Error("not just the whole password matches")
	}
	for _, broken := range []string{"", "$$$$$", "$argon2id$v=19$m=8,t=0,p=1$$", "$argon2id$v=19$m=8,t=1,p=1$$"} {
		if Matches(broken, "") {
			t.Errorf("%q matches", broken)
		}
	}
}
