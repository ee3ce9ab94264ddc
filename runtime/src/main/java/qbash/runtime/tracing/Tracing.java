package qbash.runtime.tracing;

import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import qbash.contracts.Release;
import qbash.contracts.network.OutboundNetwork;
import qbash.runtime.http.ServiceName;

/**
 * Makes spans. There is no automatic instrumentation, which would record URLs and exceptions' messages and send the
 * trace's header to upstreams. A span holds only what the code that begins it sets.
 */
@Singleton
public class Tracing {
    public static final String EXECUTION_ID = "qbash.execution.id";
    public static final String ORGANIZATION_ID = "qbash.organization.id";
    public static final String OUTCOME = "qbash.outcome";

    private static final Duration SEND_INTERVAL = Duration.ofSeconds(1);
    private static final Duration LAST_CHANCE = Duration.ofSeconds(2);

    private final @Nullable SdkTracerProvider provider;
    private final @Nullable Tracer tracer;

    Tracing(TracingSettings settings, ServiceName component, OutboundNetwork network) {
        if (!(settings.sampleRatio() >= 0 && settings.sampleRatio() <= 1)) {
            throw new IllegalArgumentException("QBASH_TRACING_SAMPLE_RATIO must be from 0 to 1.");
        }
        this.provider = settings.endpoint()
                .map(endpoint -> provider(endpoint, settings.sampleRatio(), component, network))
                .orElse(null);
        this.tracer = provider == null ? null : provider.get("qbash", Release.VERSION);
        CurrentSpan.use(provider != null);
    }

    private static SdkTracerProvider provider(
            URI endpoint, double ratio, ServiceName component, OutboundNetwork network) {
        OtlpHttpSpanExporter exporter = OtlpHttpSpanExporter.builder()
                .setEndpoint(endpoint.toString().replaceFirst("(/v1/traces)?/*$", "") + "/v1/traces")
                .setSslContext(network.tls(), network.trust())
                .build();
        Attributes service = Attributes.builder()
                .put("service.name", "qbash-" + component.name())
                .put("service.version", Release.VERSION)
                .put("host.name", System.getenv("HOSTNAME"))
                .build();
        return SdkTracerProvider.builder()
                .setResource(Resource.getDefault().merge(Resource.create(service)))
                .setSampler(Sampler.parentBased(Sampler.traceIdRatioBased(ratio)))
                .addSpanProcessor(BatchSpanProcessor.builder(exporter)
                        .setScheduleDelay(SEND_INTERVAL)
                        .build())
                .build();
    }

    public boolean isOn() {
        return tracer != null;
    }

    /** If the parent is the invalid span, this begins a trace. */
    public Span begin(String name, SpanKind kind, Span parent) {
        return tracer == null
                ? Span.getInvalid()
                : tracer.spanBuilder(name)
                        .setSpanKind(kind)
                        .setParent(Context.root().with(parent))
                        .startSpan();
    }

    /** For work that is worth a span only as a part of something else. */
    public Span follow(String name, SpanKind kind, Span parent) {
        return parent.getSpanContext().isValid() ? begin(name, kind, parent) : Span.getInvalid();
    }

    @PreDestroy
    void flush() {
        if (provider != null) {
            provider.shutdown().join(LAST_CHANCE.toMillis(), TimeUnit.MILLISECONDS);
        }
    }
}
