package settings

// KnowledgeOptions names the models that improve a search of the knowledge base. It works without any.
type KnowledgeOptions struct {
	EmbeddingModel ModelRef `json:"embeddingModel"`
	RerankModel    ModelRef `json:"rerankModel"`
	// HelperReranks has the helper model choose among the best passages where no RerankModel does.
	HelperReranks bool `json:"helperReranks"`
}
