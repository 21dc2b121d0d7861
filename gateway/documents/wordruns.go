package documents

import "strings"

// settingsElements are each read whole before they take effect.
var settingsElements = []string{"pPr", "rPr", "ffData", "sdtPr", "sectPr"}

// apply puts one of the settingsElements into effect.
func (w *wordReader) apply(settings *element, depth int) {
	switch settings.Name.Local {
	case "pPr":
		w.paragraph, w.level = settings, w.styles.headingLevel(settings)
		if section := settings.at("sectPr"); section != nil {
			w.apply(section, depth+1)
		}
	case "rPr":
		if w.open[depth-1] == "r" {
			w.look = w.styles.lookOf(settings, w.paragraph)
		}
	case "ffData":
		if text := formFieldText(settings); text != "" {
			w.writeRun(text)
			w.inForm = true
		}
	case "sdtPr":
		w.prompts[depth-1] = settings.at("showingPlcHdr").on() && settings.at("checkbox") == nil
	case "sectPr":
		w.sections = append(w.sections, settings)
	}
}

// number counts the open paragraph, once. One whose end was deleted has no number of its own.
func (w *wordReader) number() string {
	if w.numbered || w.paragraph.at("rPr", "del") != nil || w.paragraph.at("rPr", "moveFrom") != nil {
		return ""
	}
	w.numbered = true
	return w.counter.next(w.lists.placeOf(w.paragraph, w.styles.ofParagraph(w.paragraph)))
}

// numberEmpty counts a paragraph that showed no text. A section's break has no number, while a hidden item uses one up.
func (w *wordReader) numberEmpty() {
	if w.paragraph.at("sectPr") != nil {
		return
	}
	if label := w.number(); !w.styles.lookOf(w.paragraph.at("rPr"), w.paragraph).hidden {
		w.write(label)
	}
}

func (w *wordReader) writeRun(text string) {
	if w.look.hidden || w.inForm {
		return
	}
	if w.look.raised && strings.TrimSpace(text) != "" {
		text = "^" + text
	}
	if w.look.struck {
		text = "~~" + text + "~~"
	}
	if label := w.number(); label != "" {
		w.write(label + " ")
	}
	w.write(text)
}

// writeNoteMark is for a note and for a reference to one. The note of a hidden reference is hidden too.
func (w *wordReader) writeNoteMark(name, id string) {
	switch kind, isReference := strings.CutSuffix(name, "Reference"); {
	case !isReference:
		w.write("[" + kind + " " + id + "] ")
	case w.look.hidden:
		w.hiddenNotes[kind+id] = true
	default:
		w.write("[" + kind + " " + id + "]")
	}
}
