package wire

// SignInMethods keep the saved sign-ins. None of them returns a password or a TOTP secret.
type SignInMethods struct {
	ListSignIns  Method[None, SignIns]     `json:"listSignIns"`
	SaveSignIn   Method[SignInDraft, None] `json:"saveSignIn"`
	DeleteSignIn Method[SignInRef, None]   `json:"deleteSignIn"`
}

// SignInRef names a sign-in.
type SignInRef struct {
	ID string `json:"id"`
}

// SignInInfo is all that a page is told of a sign-in.
type SignInInfo struct {
	// ID is made up by the page that adds it.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Site is an origin once it is saved.
	Site string `json:"site"`
	User string `json:"user"`
	// HasCode means that it has a TOTP secret. In a draft, false removes the saved one.
	HasCode bool `json:"hasCode,omitempty"`
	// Lent lets outside agents use it.
	Lent bool `json:"lent,omitempty"`
}

// SignIns are in the order in which they were added.
type SignIns struct {
	List []SignInInfo `json:"list"`
}

// SignInDraft adds or changes a sign-in. A secret that is left empty stays as it is, unless the site changes.
type SignInDraft struct {
	Info     SignInInfo `json:"info"`
	Password string     `json:"password,omitempty"`
	// TOTP is a base32 secret or an otpauth address.
	TOTP string `json:"totp,omitempty"`
}

// SignInPart is what a stand-in asks of a sign-in.
type SignInPart string

// The parts.
const (
	UserPart     SignInPart = "user"
	PasswordPart SignInPart = "password"
	CodePart     SignInPart = "code"
)

// Values lists the parts.
func (SignInPart) Values() []string {
	return []string{string(UserPart), string(PasswordPart), string(CodePart)}
}

// SignInEntry puts a part of a sign-in into one of a call's targets, in place of the stand-in that the arguments hold.
type SignInEntry struct {
	Target int        `json:"target"`
	Part   SignInPart `json:"part"`
	// Origins are those that the field's document, and its form's action, may have.
	Origins []string `json:"origins"`
	// Value is empty while the call is prepared.
	Value string `json:"value,omitempty"`
}

// SignInSurvey is the arguments of the core's own look at the frames of a tab that are on the sites of sign-ins.
type SignInSurvey struct {
	Origins  []string `json:"origins"`
	WithText bool     `json:"withText,omitempty"`
}

// SignInFrame is what a SignInSurvey finds in one frame. The reply's data is a list of them.
type SignInFrame struct {
	Origin string `json:"origin"`
	// Asks means that it shows a field for a user name, a password or a code.
	Asks bool `json:"asks"`
	// Text is what a screenshot of it could show.
	Text string `json:"text,omitempty"`
}
