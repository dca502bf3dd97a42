CREATE VIEW curated_figures AS
SELECT
    papers.source AS paper, figures.page, figures.number AS figure, curation.genre,
    curation.language, curation.score, curation.split, figures.picture, figure_id, paper_id
FROM curation JOIN figures USING (paper_id, figure_id) JOIN papers USING (paper_id)
WHERE curation.verdict = 'kept';
COMMENT ON VIEW curated_figures IS 'One diagram that curation kept, with its split.';
