package qbash.contracts.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of an agent's plan.
 *
 * @param tools all that it may use: tools, or whole accounts, folders, graphs and tasks, by name
 * @param approval whether it begins only once a person has approved
 */
public record PlanStep(@Nullable String name, String instructions, List<String> tools, boolean approval) {}
