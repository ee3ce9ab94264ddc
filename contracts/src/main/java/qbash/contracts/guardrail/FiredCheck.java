package qbash.contracts.guardrail;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.UUID;

/**
 * That a check found something. It never says what.
 *
 * @param check its place in the guardrail, from 1
 * @param failed whether it could not be decided, and blocked for that reason
 */
public record FiredCheck(
        UUID guardrailId,
        String guardrail,
        int check,
        Check.Detect detect,
        Check.Stage stage,
        Check.Action action,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean failed) {}
