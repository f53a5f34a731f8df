package game

import "github.com/quadmud/quadmud/internal/text"

// Interviewer is a game that has set-up questions.
type Interviewer interface {
	// Interview begins the questions. Its error is a sentence for the player,
	// about a bad argument.
	Interview(Applicant) (Interview, error)
}

// Applicant is what is known before the first question.
type Applicant struct {
	Player  string
	Content Content
	// Args are the command's words after the content's name.
	Args []string
	// Last are the player's previous answers, if any, to offer as defaults.
	Last Params
	// Standard asks only what a player may choose in a competition: anything
	// else, such as a race's budget, takes its default.
	Standard bool
}

// Interview is set-up under way: a pure state machine, like the game.
type Interview interface {
	// Question returns the next question, or false when all are answered.
	Question(View) (Turn, bool)
	// Answer takes a line, and returns any remarks on it.
	Answer(line string) []text.Line
	Params() Params
}

// Pacer is a game that can play itself, to be a ghost when nobody else has.
type Pacer interface {
	// Par returns a model game on the content and seed of setup.
	Par(setup Setup) (Params, []Move)
}
