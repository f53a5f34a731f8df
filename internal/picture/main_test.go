package main

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"
)

func TestThePictureShowsAWinAndTheMap(t *testing.T) {
	var svg strings.Builder
	if err := run(&svg); err != nil {
		t.Fatal(err)
	}
	var picture struct {
		Texts []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal([]byte(svg.String()), &picture); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Score: 1000", "Saved", "you are here"} {
		if !slices.ContainsFunc(picture.Texts, func(text string) bool { return strings.Contains(text, want) }) {
			t.Errorf("want %q among %q", want, picture.Texts)
		}
	}
}
