package qbash.contracts.memory;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;

/**
 * A place that a folder follows, as its author writes it. It has one of the last five.
 *
 * @param prefix goes before its documents' names
 * @param include patterns for the paths that it keeps, if not all
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record FolderSource(
        String name,
        @Nullable String schedule,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String prefix,
        List<String> include,
        List<String> exclude,
        @Nullable Website website,
        @Nullable Git git,
        @Nullable GoogleDrive googleDrive,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Microsoft onedrive,
        @Nullable Microsoft sharepoint) {
    public static final List<String> KINDS = List.of("website", "git", "google_drive", "onedrive", "sharepoint");

    public record Website(
            String url, @Nullable String sitemap, @Nullable Integer maxPages) {}

    public record Git(
            String url, @Nullable String branch, @Nullable String path) {}

    public record GoogleDrive(String folderId) {}

    /** A site and its library, or else a user's OneDrive. */
    public record Microsoft(
            @Nullable String site,
            @Nullable String library,
            @Nullable String user,
            @Nullable String path) {}

    public FolderSource {
        include = requireNonNullElse(include, List.of());
        exclude = requireNonNullElse(exclude, List.of());
    }

    public String effectivePrefix() {
        return requireNonNullElse(prefix, name + "/");
    }

    public String kind() {
        return KINDS.stream().filter(Json.object(this)::has).findFirst().orElseThrow();
    }

    /** The address that it is read from, unless that is its account's. */
    public Optional<String> address() {
        return Optional.ofNullable(website)
                .map(Website::url)
                .or(() -> Optional.ofNullable(git).map(Git::url));
    }
}
