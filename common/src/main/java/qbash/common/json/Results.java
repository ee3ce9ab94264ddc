package qbash.common.json;

import java.util.List;

/** A list in the API. The wrapper leaves room for paging. */
public record Results<T>(List<T> results) {}
