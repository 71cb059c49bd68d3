package blob

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
)

// ErrUnavailable is wrapped by the error for a bucket that cannot be reached, or that refuses.
var ErrUnavailable = errors.New("the storage has failed")

// patience is how long a bucket may be silent.
const patience = time.Minute

// bucket is a store in an S3-compatible service.
type bucket struct {
	client       *s3.Client
	name, prefix string
}

func newBucket(location string) (Store, error) {
	u, err := url.Parse(location)
	if err != nil || u.Scheme != "s3" || u.Host == "" || u.User != nil || u.RawQuery != "" {
		return nil, errors.New("the storage must be a directory or s3://BUCKET/PREFIX; the endpoint and the keys go in the variables AWS_ENDPOINT_URL, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	}
	keys := aws.Credentials{AccessKeyID: os.Getenv("AWS_ACCESS_KEY_ID"), SecretAccessKey: os.Getenv("AWS_SECRET_ACCESS_KEY"), SessionToken: os.Getenv("AWS_SESSION_TOKEN")}
	if !keys.HasKeys() {
		return nil, errors.New("storage in S3 needs the variables AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	}
	options := s3.Options{
		Region:      cmp.Or(os.Getenv("AWS_REGION"), "us-east-1"),
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) { return keys, nil }),
		HTTPClient:  awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) { t.ResponseHeaderTimeout = patience }),
		// Not every service has Amazon's checksums, and what is stored is authenticated by its encryption.
		ResponseChecksumValidation: aws.ResponseChecksumValidationWhenRequired,
	}
	if endpoint := os.Getenv("AWS_ENDPOINT_URL"); endpoint != "" {
		options.BaseEndpoint, options.UsePathStyle = &endpoint, true
	}
	return &bucket{client: s3.New(options), name: u.Host, prefix: strings.Trim(u.Path, "/")}, nil
}

func (b *bucket) key(name string) *string { return new(path.Join(b.prefix, name)) }

// blame marks the errors of the service, and leaves those of the caller's reader or context.
func blame(err error) error {
	if _, isCall := errors.AsType[*smithy.OperationError](err); isCall && !errors.Is(err, context.Canceled) {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return err
}

func isNotFound(err error) bool {
	response, ok := errors.AsType[*awshttp.ResponseError](err)
	return ok && response.HTTPStatusCode() == http.StatusNotFound
}

func (b *bucket) Put(ctx context.Context, name string, content io.Reader) error {
	_, err := transfermanager.New(b.client, func(o *transfermanager.Options) {
		o.RequestChecksumCalculation, o.FailTimeout = aws.RequestChecksumCalculationWhenRequired, patience
	}).UploadObject(ctx, &transfermanager.UploadObjectInput{Bucket: &b.name, Key: b.key(name), Body: content})
	return blame(err)
}

func (b *bucket) Open(ctx context.Context, name string) (io.ReadSeekCloser, error) {
	head, err := b.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &b.name, Key: b.key(name)})
	if isNotFound(err) {
		return nil, &fs.PathError{Op: "open", Path: "s3://" + b.name + "/" + *b.key(name), Err: fs.ErrNotExist}
	} else if err != nil {
		return nil, blame(err)
	}
	o := &object{ctx: ctx, bucket: b, name: name}
	return struct {
		io.ReadSeeker
		io.Closer
	}{io.NewSectionReader(o, 0, aws.ToInt64(head.ContentLength)), o}, nil
}

func (b *bucket) Remove(ctx context.Context, name string) error {
	_, err := b.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &b.name, Key: b.key(name)})
	if isNotFound(err) { // Amazon's answers 204 all the same, but not every service does
		return nil
	}
	return blame(err)
}

func (b *bucket) List(ctx context.Context, folder string) (entries []Entry, err error) {
	pages := s3.NewListObjectsV2Paginator(b.client, &s3.ListObjectsV2Input{Bucket: &b.name, Prefix: new(*b.key(folder) + "/")})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, blame(err)
		}
		for _, o := range page.Contents {
			entries = append(entries, Entry{Name: folder + "/" + path.Base(aws.ToString(o.Key)), Written: aws.ToTime(o.LastModified)})
		}
	}
	return entries, nil
}
