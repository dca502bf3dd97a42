-- Every diagram that mentions a word, in any letter case.
SELECT paper, page, figure, mention, type FROM search_mentions('model');
