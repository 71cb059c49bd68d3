package value

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"
)

// Timestamp reads an RFC 3339 date and time. As in the OASIS suite, the time zone or the whole
// time may be left out, and then UTC is meant.
func Timestamp(text string) (Value, error) {
	if _, ok := parseTime(text); !ok {
		return Value{}, errors.New("a timestamp is a day and time that exist, written as 2025-07-22T14:30:00Z")
	}
	return Value{kind: TimestampKind, text: text}, nil
}

var yamlTimestamp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{4}-\d\d?-\d\d?)(?:[Tt]|\s+)(\d\d?:\d\d:\d\d(?:\.\d+)?)\s*(?:Z|([-+])(\d\d?)(:\d\d)?)?$`)
})

// YAMLTimestamp reads the looser timestamps of YAML 1.1, which TOSCA 1.x uses, such as
// "2001-12-14 21:59:43.10 -5". The value is spelt as in RFC 3339.
func YAMLTimestamp(text string) (Value, error) {
	if m := yamlTimestamp().FindStringSubmatch(text); m != nil {
		zone := "Z"
		if m[3] != "" {
			zone = m[3] + strings.Repeat("0", 2-len(m[4])) + m[4] + (m[5] + ":00")[:3]
		}
		if t, err := time.Parse("2006-1-2T15:04:05Z07:00", m[1]+"T"+m[2]+zone); err == nil {
			text = t.Format(time.RFC3339Nano)
		}
	}
	return Timestamp(text)
}

// Time gives the instant of a timestamp.
func (v Value) Time() time.Time {
	t, _ := parseTime(v.text)
	return t
}

func parseTime(text string) (time.Time, bool) {
	text = strings.ToUpper(text)
	const seconds = len("2006-01-02T15:04")
	leap := len(text) > seconds && strings.HasPrefix(text[seconds:], ":60") // RFC 3339 has leap seconds, Go has not
	if leap {
		text = text[:seconds] + ":59" + text[seconds+3:]
	}
	if len(text) > seconds && text[seconds] != ':' || strings.Contains(text, ",") { // Go takes an hour of one digit, and a comma
		return time.Time{}, false
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			if leap {
				t = t.Add(time.Second)
			}
			return t, true
		}
	}
	return time.Time{}, false
}
