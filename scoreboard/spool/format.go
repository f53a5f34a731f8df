package spool

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

// A line is eight hexadecimal digits of CRC-32, a space, the record and LF.
const checksumWidth = len("01234567 ")

// damaged names a line that is complete but does not match its checksum.
func damaged(path string, line int) error {
	return fmt.Errorf("%s: line %d is damaged, so none of the unsent results in this file were loaded; "+
		"restore the file, or delete that line to keep the others, and start again", path, line)
}

func appendChecksum(dst, record []byte) []byte {
	return fmt.Appendf(dst, "%08x ", crc32.ChecksumIEEE(record))
}

func appendLine(dst, record []byte) []byte {
	return append(append(appendChecksum(dst, record), record...), '\n')
}

// parseLine returns the record in a line, if its checksum holds.
func parseLine(line []byte) (record []byte, ok bool) {
	if len(line) < checksumWidth {
		return nil, false
	}
	record = line[checksumWidth:]
	return record, bytes.HasPrefix(line, appendChecksum(nil, record))
}

// readFile calls each with every record of a file, and stops at its first error.
// A last line with no end and a wrong checksum was torn by a crash: nobody was
// told that it was saved, and it is skipped.
func readFile(path string, each func(record []byte) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewReaderSize(file, 64<<10)
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return err
		}
		record, ok := parseLine(bytes.TrimSuffix(line, []byte("\n")))
		if ok {
			if err := each(record); err != nil {
				return err
			}
		}
		switch {
		case last && (ok || mayBeTorn(line)):
			return nil
		case !ok:
			return damaged(path, number)
		}
	}
}

// mayBeTorn reports whether an unfinished line could be the start of a record.
// A crash can also leave zeros where the file had grown.
func mayBeTorn(line []byte) bool {
	line = bytes.TrimRight(line, "\x00")
	if _, whole := parseLine(line[:max(len(line)-1, 0)]); whole {
		return false // it is the line end that is damaged
	}
	digits := line[:min(len(line), checksumWidth-1)]
	return len(bytes.Trim(digits, "0123456789abcdef")) == 0
}
