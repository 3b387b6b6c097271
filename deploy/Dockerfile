# Build from the root of the checkout: docker build -f deploy/Dockerfile .
FROM python:3.13-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY requirements.txt .
RUN python -m venv /opt/balcao && /opt/balcao/bin/pip install -r requirements.txt
COPY . .
RUN /opt/balcao/bin/pip install --no-deps .

FROM python:3.13-slim
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --create-home balcao \
    && install -d -o balcao -g balcao -m 700 /data /backups
COPY --from=build /opt/balcao /opt/balcao
ENV PATH=/opt/balcao/bin:$PATH BALCAO_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["balcao", "serve", "--host", "0.0.0.0"]
