package heat

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/value"
)

// The versions of HOT that matter by name.
const (
	firstVersion  = "2013-05-23"
	LatestVersion = "2021-04-16"
)

var versions = []string{firstVersion, "2014-10-16", "2015-04-30", "2015-10-15", "2016-04-08", "2016-10-14", "2017-02-24", "2017-09-01",
	"2018-03-02", "2018-08-31", LatestVersion}

var releases = map[string]string{"newton": "2016-10-14", "ocata": "2017-02-24", "pike": "2017-09-01", "queens": "2018-03-02", "rocky": "2018-08-31", "wallaby": LatestVersion}

// Date gives the date of a version of HOT, which may go by the name of a release. It is "" for an unknown one.
func Date(version string) string {
	if slices.Contains(versions, version) {
		return version
	}
	return releases[version]
}

// since holds the version from which Heat takes a map with just this key for a call. Before that, it is data.
var since = map[string]string{
	"get_param": firstVersion, "get_resource": firstVersion, "get_attr": firstVersion, "get_file": firstVersion,
	"list_join": firstVersion, "str_replace": firstVersion, "resource_facade": firstVersion, "Ref": firstVersion,
	"Fn::GetAZs": firstVersion, "Fn::Select": firstVersion, "Fn::Join": firstVersion, "Fn::Split": firstVersion, "Fn::Replace": firstVersion,
	"Fn::Base64": firstVersion, "Fn::MemberListToMap": firstVersion, "Fn::ResourceFacade": firstVersion,
	"repeat": "2015-04-30", "digest": "2015-04-30", "str_split": "2015-10-15", "map_merge": "2016-04-08",
	"yaql": "2016-10-14", "map_replace": "2016-10-14", "if": "2016-10-14", "filter": "2017-02-24", "str_replace_strict": "2017-02-24",
	"make_url": "2017-09-01", "list_concat": "2017-09-01", "list_concat_unique": "2017-09-01", "str_replace_vstrict": "2017-09-01", "contains": "2017-09-01",
}

// Since gives the first version of HOT that has a function, or "" if none has.
func Since(function string) string { return since[function] }

// CallIn gives the function that a value calls in the HOT of a date, or "".
func CallIn(date string, v value.Value) (function string, args value.Value) {
	if function, args = Only(v); since[function] == "" || since[function] > date {
		return "", value.Value{}
	}
	return function, args
}

// The profile's functions that HOT does not have.
const (
	Untyped = "untyped"
	Entry   = "entry"
	OnlyIf  = "only_if"
)

// Logic holds the functions of conditions that TOSCA has too, by TOSCA's names.
var Logic = map[string]string{"equal": "equals", "not": "not", "and": "and", "or": "or"}

// dotted gives the profile's name of a type or function, as a colon ends a namespace in TOSCA.
func dotted(name string) string {
	return cmp.Or(map[string]string{"contains": "list_contains"}[name], strings.ReplaceAll(name, "::", "."))
}

// Name gives Heat's name of one of the profile's types or functions.
func Name(name string) string {
	return cmp.Or(map[string]string{"list_contains": "contains"}[name], strings.ReplaceAll(name, ".", "::"))
}
