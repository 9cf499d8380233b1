FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY requirements.lock ./
RUN python -m venv /opt/patchwork \
    && /opt/patchwork/bin/pip install --no-cache-dir --requirement requirements.lock
COPY pyproject.toml README.md ./
COPY service ./service
RUN /opt/patchwork/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/patchwork /opt/patchwork
ENV PATH=/opt/patchwork/bin:$PATH
USER 10001:10001
EXPOSE 8000
CMD ["patchwork-doodle", "serve", "--host", "0.0.0.0", "--port", "8000"]
